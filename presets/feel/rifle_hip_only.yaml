# For games without sights: two true shots, then a spray that climbs off the crosshair and sweeps sideways.
extends: rifle
fire: {rpm: 600}
crosshair:
  standing: {radius: 4}
  moving: {radius: 60}
  crouching: {radius: 3}
  lying: {radius: 3}
  jumping: {radius: 130}
  firing: {radius: 4}
  bloom: 0.5
  max_bloom: 5
recoil:
  mode: hip_only
  camera_share: 0.3
  accurate_shots: 2
  keep: 0.8
  fall: 0.1
  recentre_time: 0.35
  pattern_end: random
  pitch: 0.0
  yaw: 0.9
  yaw_bias: 0
  pattern: [
    [0.0, 0.4], [0.05, 0.9], [-0.1, 1.3], [0.1, 1.4], [0.2, 1.3], [0.25, 1.1], [0.3, 0.9], [-0.4, 0.7],
    [-1.1, 0.35], [-1.2, 0.15], [-0.8, 0.15], [-0.5, 0.1], [-0.3, 0.05], [0.7, 0.1], [1.3, 0.05],
    [1.2, 0.1], [1.1, 0.0], [0.9, -0.1], [0.6, 0.05], [-0.5, 0.1], [-0.7, 0.1], [0.3, 0.05], [0.4, 0.0],
    [-0.8, 0.05], [-1.2, 0.0], [-1.2, -0.1], [-0.9, -0.1], [-0.4, 0.05], [0.5, 0.05], [0.8, 0.0],
  ]
