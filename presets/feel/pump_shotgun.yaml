# A pump-action shotgun: nine pellets and a heavy shove. The pump is its bolt state.
extends: assault_rifle
ammo: {magazine: 6, reserve: 30, reload_time: 3.2}
fire:
  mode: bolt
  modes: []
  rpm: 240
  buffer: 0.2
  bolt_time: 0.55
  bolt_blend: 0.06
  pellets: 9
  pellet_spread: 2.4
ads: {iron_zoom: 1.1}
sway: {half_life: 0.085, overshoot: 0.02, yaw: 3.4, pitch: 2.5}
crosshair:
  standing: {angle: 0.85}
  moving: {angle: 1.45}
  crouching: {angle: 0.7}
  lying: {angle: 0.55}
  jumping: {angle: 2.75}
  firing: {angle: 2.4}
  bloom_angle: 0
  states:
    crouch_walk: {when: [crouching, moving, not airborne], angle: 1.0}
    aimed_jump: {when: [aiming, airborne], angle: 1.0, time: 0.12}
kickback:
  distance: 0.04
  tilt: 3
  first_curve: [[0, 0], [0.14, 1], [0.9, 0.28], [1, 0.25]]
  repeat_curve: [[0, 0.25], [0.14, 1], [1, 0.25]]
  recovery: 0.22
  recovery_curve: ease_out
recoil:
  keep: 0.25
  rise: 0.06
  hold: 0.02
  fall: 0.3
  recentre_time: 0.35
  pattern_end: repeat
  loop_from: 1
  scatter_yaw: {size: 0.7, growth: 0, carry: 1}
  scatter_pitch: {size: 0.5, growth: 0, carry: 1}
  pattern: [[0.1, 4.2]]
shake: {yaw: 0.14, pitch: 0.2, roll: 1.5, frequency: 10, half_life: 0.08, variants: 3}
jitter: {yaw: 0.4, pitch: 0.3, roll: 1.5, frequency: 10, fade_in: 0.05, fade_out: 0.2}
bullet: {damage: 12, speed: 400, range: 80, zeroing: 25, tracer_every: 0}
hit_effects: {least_interval: 0, single_scale: 1.1}
equip: {in_time: 0.5, out_time: 0.35}
wall: {depth: 0.34}
