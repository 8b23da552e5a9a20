# A bolt-action sniper rifle: slow to raise, useless from the hip, with a bullet that drops.
extends: marksman_rifle
ammo: {magazine: 5, reserve: 25, reload_time: 3.0}
fire: {mode: bolt, rpm: 180, buffer: 0.2, bolt_time: 1.0}
ads: {in_time: 0.34, out_time: 0.28, in_curve: ease_in_out}
sway: {half_life: 0.11, yaw: 3.6, pitch: 2.6, ads: 0.1}
breathing: {yaw: 0.24, pitch: 0.16, period: 4.8, delay: 0.7, moves: camera, prone: 0.25}
bob: {period: 1.0, height: 0.005, ads: 0.1}
landing: {depth: 0.026, pitch: 2.6, time: 0.5}
crosshair:
  standing: {angle: 4.0}
  moving: {angle: 6.4}
  crouching: {angle: 3.2}
  lying: {angle: 2.5}
  jumping: {angle: 9.7}
  firing: {angle: 6.7}
  bloom_angle: 0
  states:
    crouch_walk: {when: [crouching, moving, not airborne], angle: 4.6}
    aimed_jump: {when: [aiming, airborne], angle: 5.0, time: 0.12}
kickback:
  distance: 0.028
  first_curve: [[0, 0], [0.11, 1], [0.9, 0.22], [1, 0.2]]
  repeat_curve: [[0, 0.2], [0.11, 1], [1, 0.2]]
  recovery: 0.25
recoil:
  keep: 0.2
  rise: 0.06
  hold: 0.03
  fall: 0.4
  recentre_time: 0.45
  pattern_end: repeat
  loop_from: 1
  scatter_yaw: {size: 0.45, growth: 0, carry: 1}
  scatter_pitch: {size: 0.4, growth: 0, carry: 1}
  pattern: [[0.1, 3.2]]
shake: {yaw: 0.08, pitch: 0.12, roll: 1.1, frequency: 9, half_life: 0.09}
jitter: {yaw: 0.15, pitch: 0.12, frequency: 8, fade_out: 0.25}
bullet: {damage: 95, speed: 820, range: 2000}
sprint: {in_time: 0.3, out_time: 0.3, period: 0.68, offset: [0.02, 0.04, -0.025]}
equip: {in_time: 0.65, out_time: 0.45}
wall: {depth: 0.38, offset: [0.18, -0.19, -0.12], time: 0.15}
