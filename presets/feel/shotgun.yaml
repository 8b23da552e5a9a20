# A pump-action shotgun: the pump is its bolt state.
extends: rifle
ads: {in_time: 0.25, out_time: 0.22}
fire: {mode: bolt, rpm: 240, bolt_time: 0.55, bolt_blend: 0.06, pellets: 9, pellet_spread: 2.4}
sway: {half_life: 0.085, overshoot: 0.02, yaw: 3.4, pitch: 2.5}
crosshair:
  standing: {radius: 14}
  moving: {radius: 24}
  crouching: {radius: 11}
  lying: {radius: 9}
  jumping: {radius: 45}
  firing: {radius: 40}
  bloom: 0
kickback:
  distance: 0.055
  tilt: 2.5
  first_curve: [[0, 0], [0.14, 1], [0.9, 0.28], [1, 0.25]]
  repeat_curve: [[0, 0.25], [0.14, 1], [1, 0.25]]
  recovery: 0.22
  recovery_curve: ease_out
  build_up: 0.002
  max_offset: 0.006
recoil: {pitch: 4.2, yaw: 0.8, yaw_bias: 0.1, rise: 0.06, hold: 0.02, fall: 0.3, keep: 0.25, recentre_time: 0.35}
shake: {yaw: 0.14, pitch: 0.2, roll: 1.5, frequency: 10, half_life: 0.08, variants: 3}
jitter: {yaw: 0.4, pitch: 0.3, roll: 1.5, frequency: 10, fade_in: 0.05, fade_out: 0.2}
bullet: {damage: 12, speed: 400, range: 80, zeroing: 25, tracer_every: 0}
hit_effects: {least_interval: 0, single_scale: 1.1}
