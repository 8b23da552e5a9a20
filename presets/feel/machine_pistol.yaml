# A submachine gun or machine pistol: quick to raise, steady on the move, with small kicks that soon wander.
extends: assault_rifle
ammo: {magazine: 32, reserve: 160, chamber: false, reload_time: 1.9}
fire: {rpm: 950, modes: [semi], buffer: 0.06}
ads: {in_time: 0.22, out_time: 0.18, iron_zoom: 1.1, hip_offset: [0.1, 0.1, -0.045]}
sway: {half_life: 0.05, yaw: 2.4, pitch: 1.8}
bob: {period: 0.8, height: 0.0035}
landing: {depth: 0.016, pitch: 1.6, time: 0.4}
crosshair:
  standing: {angle: 1.1}
  moving: {angle: 1.65}
  crouching: {angle: 0.85}
  jumping: {angle: 3.4}
  firing: {angle: 1.4}
  bloom_angle: 0.1
  max_bloom_angle: 1.35
  states:
    crouch_walk: {when: [crouching, moving, not airborne], angle: 1.2}
    aimed_jump: {when: [aiming, airborne], angle: 1.2, time: 0.12}
kickback: {distance: 0.012, tilt: 1.3, recovery: 0.12, drain: 0.22}
recoil:
  rise: 0.03
  hold: 0.005
  fall: 0.1
  recentre_time: 0.3
  cool_time: 0.4
  loop_from: 15
  scatter_yaw: {size: 0.06, growth: 0.012}
  scatter_pitch: {size: 0.04, growth: 0.006}
  pattern: [
    [0.0, 0.7], [-0.05, 0.7], [-0.1, 0.7], [-0.2, 0.65], [-0.25, 0.6], [-0.2, 0.55], [-0.05, 0.5],
    [0.15, 0.45], [0.3, 0.4], [0.4, 0.35], [0.35, 0.3], [0.2, 0.25], [0.0, 0.2], [-0.2, 0.15],
    [-0.35, 0.1], [-0.4, 0.05], [-0.25, 0.05], [0.0, 0.05], [0.25, 0.05], [0.4, 0.0], [0.35, 0.0], [0.0, 0.05],
  ]
shake: {yaw: 0.04, pitch: 0.04, roll: 0.35, frequency: 19, half_life: 0.04, variants: 5}
jitter: {frequency: 22, yaw: 0.24, pitch: 0.16}
bullet: {damage: 20, speed: 400, range: 400, zeroing: 50}
sprint: {in_time: 0.2, out_time: 0.15, period: 0.58, offset: [0.01, 0.03, -0.005], rotation: [-32, -8, -18]}
equip: {in_time: 0.38, out_time: 0.26}
wall: {depth: 0.22, offset: [0.12, -0.14, -0.08]}
