# A bolt-action rifle: slow to aim, useless from the hip, with a bullet that drops.
extends: rifle
ads: {in_time: 0.36, out_time: 0.28, in_curve: ease_in_out}
fire: {mode: bolt, rpm: 180, bolt_time: 1.0}
sway: {half_life: 0.11, yaw: 3.6, pitch: 2.6, ads: 0.1}
breathing: {yaw: 0.24, pitch: 0.16, period: 4.8, delay: 0.7, moves: camera, prone: 0.25}
bob: {period: 1.0, ads: 0.1}
crosshair:
  standing: {radius: 65}
  moving: {radius: 105}
  crouching: {radius: 52}
  lying: {radius: 40}
  jumping: {radius: 160}
  firing: {radius: 110}
  bloom: 0
kickback:
  distance: 0.045
  tilt: 1.2
  first_curve: [[0, 0], [0.11, 1], [0.9, 0.22], [1, 0.2]]
  repeat_curve: [[0, 0.2], [0.11, 1], [1, 0.2]]
  recovery: 0.25
  recovery_curve: ease_out
  build_up: 0.002
  max_offset: 0.006
recoil: {pitch: 3.2, yaw: 0.5, yaw_bias: 0.1, rise: 0.06, hold: 0.03, fall: 0.4, keep: 0.2, recentre_time: 0.45}
shake: {yaw: 0.08, pitch: 0.12, roll: 1.1, frequency: 9, half_life: 0.09, variants: 3}
jitter: {yaw: 0.15, pitch: 0.12, roll: 0.8, shift: 0.0004, frequency: 8, fade_in: 0.06, fade_out: 0.25}
bullet: {kind: projectile, damage: 95, speed: 820, drag: 0.0008, range: 2000}
