# A semi-automatic pistol: a sharp flip that is nearly all gone before the next shot.
extends: rifle
ads: {in_time: 0.14, out_time: 0.14, hip_offset: [0.1, 0.0, -0.07], hip_rotation: [-2, 1, -4]}
fire: {mode: semi, rpm: 420}
sway: {half_life: 0.05, overshoot: 0.03, yaw: 4, pitch: 3, roll: 3.5, ads: 0.35}
breathing: {yaw: 0.22, pitch: 0.15, period: 3.6}
crosshair:
  standing: {radius: 16}
  moving: {radius: 26}
  crouching: {radius: 12}
  lying: {radius: 10}
  jumping: {radius: 55}
  firing: {radius: 22}
  bloom: 9
  max_bloom: 28
kickback:
  distance: 0.028
  tilt: 6
  first_curve: [[0, 0], [0.2, 1], [0.88, 0.18], [1, 0.15]]
  repeat_curve: [[0, 0.15], [0.2, 1], [1, 0.15]]
  recovery: 0.12
  recovery_curve: ease_out
  build_up: 0.002
  max_offset: 0.006
recoil: {pitch: 1.5, yaw: 0.3, yaw_bias: 0, rise: 0.035, fall: 0.16, keep: 0.2, recentre_time: 0.25}
shake: {roll: 0.45, frequency: 16, half_life: 0.045, variants: 3}
jitter: {yaw: 0.4, pitch: 0.3, roll: 1.4, shift: 0.0005, frequency: 12, fade_in: 0.05, fade_out: 0.1}
bullet: {damage: 26, speed: 360, range: 300, zeroing: 25}
