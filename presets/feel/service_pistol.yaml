# A semi-automatic pistol that keeps up with a quick finger: a sharp flip, and carried muzzle up at a sprint.
extends: assault_rifle
ammo: {magazine: 15, reserve: 60, reload_time: 1.6}
fire: {mode: semi, rpm: 480, modes: [], buffer: 0.12}
ads:
  in_time: 0.2
  out_time: 0.16
  iron_zoom: 1.1
  hip_offset: [0.1, 0.06, -0.055]
  hip_rotation: [-2, 1, -4]
sway: {half_life: 0.05, overshoot: 0.03, yaw: 4, pitch: 3, roll: 3.5, ads: 0.35}
breathing: {yaw: 0.22, pitch: 0.15, period: 3.6}
bob: {period: 0.8, height: 0.003}
landing: {depth: 0.014, pitch: 2.5, time: 0.38}
crosshair:
  standing: {angle: 1.0}
  moving: {angle: 1.6}
  crouching: {angle: 0.75}
  lying: {angle: 0.6}
  jumping: {angle: 3.4}
  firing: {angle: 1.35}
  bloom_angle: 0.5
  max_bloom_angle: 1.7
  states:
    crouch_walk: {when: [crouching, moving, not airborne], angle: 1.1}
    aimed_jump: {when: [aiming, airborne], angle: 1.2, time: 0.12}
kickback:
  distance: 0.022
  tilt: 6
  first_curve: [[0, 0], [0.22, 1], [0.88, 0.18], [1, 0.15]]
  repeat_curve: [[0, 0.15], [0.22, 1], [1, 0.15]]
  recovery: 0.12
  recovery_curve: ease_out
recoil:
  keep: 0.3
  fall: 0.14
  recentre_time: 0.25
  cool_time: 0.4
  loop_from: 7
  scatter_yaw: {size: 0.1, growth: 0.025}
  scatter_pitch: {size: 0.06, growth: 0.012}
  pattern: [
    [0.05, 1.5], [0.2, 1.45], [0.25, 1.35], [-0.1, 1.2], [-0.35, 1.05], [-0.2, 0.9],
    [0.2, 0.75], [0.3, 0.65], [-0.15, 0.6], [-0.35, 0.6],
  ]
shake: {roll: 0.45, frequency: 16, half_life: 0.045, variants: 3}
jitter: {yaw: 0.3, pitch: 0.22, roll: 1.4, frequency: 12, fade_in: 0.05, fade_out: 0.1}
bullet: {damage: 26, speed: 360, range: 300, zeroing: 25}
sprint:
  in_time: 0.18
  out_time: 0.12
  period: 0.56
  offset: [0.04, 0.01, -0.035]
  rotation: [-14, 40, -5]
  width: 0.012
equip: {in_time: 0.3, out_time: 0.22, offset: [0.02, -0.04, -0.24], rotation: [-10, -35, -10]}
wall: {depth: 0.15, offset: [0.02, -0.1, -0.04], rotation: [-12, 45, 0], time: 0.1}
