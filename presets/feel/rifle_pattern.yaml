# The same path in every burst, for players to learn: up and right, back to the left, then side to side.
extends: rifle
fire: {rpm: 780}
recoil:
  mode: pattern
  keep: 0.6
  rise: 0.035
  fall: 0.12
  pattern_end: loop
  pattern: [
    [0.0, 0.8], [0.05, 0.75], [0.15, 0.7], [0.25, 0.65], [0.3, 0.6], [0.3, 0.5], [0.15, 0.5], [-0.1, 0.45],
    [-0.35, 0.4], [-0.5, 0.3], [-0.55, 0.25], [-0.5, 0.2], [-0.3, 0.2], [0.0, 0.25], [0.3, 0.2],
    [0.5, 0.15], [0.55, 0.1], [0.5, 0.1], [0.35, 0.1], [0.1, 0.15], [-0.2, 0.15], [-0.4, 0.1], [-0.45, 0.1],
    [-0.35, 0.1], [-0.15, 0.1], [0.1, 0.1], [0.2, 0.1], [0.1, 0.1],
  ]
shake: {yaw: 0.03, pitch: 0.04, roll: 0.45}
jitter: {yaw: 0.12, pitch: 0.1, shift: 0.0004}
bullet: {kind: projectile, damage: 16, speed: 730}
