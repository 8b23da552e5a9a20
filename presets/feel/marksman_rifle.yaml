# A semi-automatic rifle for long range: a firm kick, and quick shots that stray more than paced ones.
extends: assault_rifle
ammo: {magazine: 20, reserve: 60, reload_time: 2.6}
fire: {mode: semi, rpm: 330, modes: [], buffer: 0.14}
ads: {in_time: 0.3, out_time: 0.25, iron_zoom: 1.35}
sway: {half_life: 0.09, yaw: 3.3, pitch: 2.4, ads: 0.15}
breathing: {yaw: 0.2, pitch: 0.13, period: 4.4}
bob: {period: 0.95, height: 0.0045, ads: 0.12}
landing: {depth: 0.023, pitch: 2.3}
crosshair:
  standing: {angle: 2.2}
  moving: {angle: 3.8}
  crouching: {angle: 1.7}
  lying: {angle: 1.2}
  jumping: {angle: 6.5}
  firing: {angle: 2.8}
  bloom_angle: 0.5
  states:
    crouch_walk: {when: [crouching, moving, not airborne], angle: 2.6}
    aimed_jump: {when: [aiming, airborne], angle: 3.0, time: 0.12}
kickback:
  distance: 0.018
  first_curve: [[0, 0], [0.16, 1], [0.88, 0.18], [1, 0.15]]
  repeat_curve: [[0, 0.15], [0.16, 1], [1, 0.15]]
  recovery_curve: ease_out
recoil:
  keep: 0.4
  rise: 0.045
  fall: 0.16
  recentre_time: 0.3
  cool_time: 0.6
  loop_from: 9
  scatter_yaw: {size: 0.08, growth: 0.02}
  scatter_pitch: {size: 0.05, growth: 0.01}
  pattern: [
    [0.1, 2.0], [0.25, 1.9], [0.35, 1.7], [0.1, 1.5], [-0.3, 1.3], [-0.45, 1.1], [-0.2, 0.9], [0.2, 0.75],
    [0.45, 0.6], [0.2, 0.5], [-0.25, 0.5], [-0.4, 0.5],
  ]
shake: {yaw: 0.06, pitch: 0.09, roll: 0.8, frequency: 11, half_life: 0.06, variants: 3}
jitter: {yaw: 0.12, pitch: 0.08, shift: 0.0003, frequency: 10, fade_in: 0.06}
bullet: {kind: projectile, damage: 55, speed: 840, drag: 0.0008, range: 1500}
sprint: {in_time: 0.28, out_time: 0.25, period: 0.65}
equip: {in_time: 0.55, out_time: 0.38}
wall: {depth: 0.34}
