# A belt-fed machine gun: slow in the hands and wild at first, but it settles, above all when prone.
extends: assault_rifle
ammo: {magazine: 100, reserve: 200, chamber: false, reload_time: 5.5}
fire: {rpm: 750, modes: []}
ads: {in_time: 0.42, out_time: 0.32, in_curve: ease_in_out, hip_offset: [0.12, 0.1, -0.06]}
sway: {half_life: 0.12, overshoot: 0.06, yaw: 3.8, pitch: 2.8}
bob: {period: 1.05, height: 0.006, roll: 0.9}
landing: {depth: 0.03, pitch: 3, time: 0.55}
crosshair:
  standing: {angle: 2.4}
  moving: {angle: 4.4}
  crouching: {angle: 1.7}
  lying: {angle: 0.8}
  jumping: {angle: 7.5}
  firing: {angle: 1.2}
  bloom_angle: 0.12
  states:
    crouch_walk: {when: [crouching, moving, not airborne], angle: 3.0}
    aimed_jump: {when: [aiming, airborne], angle: 4.0, time: 0.12}
kickback: {distance: 0.017, tilt: 1.2, recovery: 0.2, build_up: 0.001, max_offset: 0.005, drain: 0.4}
recoil:
  crouch: 0.7
  prone: 0.35
  recentre_time: 0.55
  cool_time: 0.8
  loop_from: 17
  scatter_yaw: {size: 0.1, growth: 0.003}
  scatter_pitch: {size: 0.06, growth: 0.002}
  pattern: [
    [0.0, 1.3], [0.15, 1.25], [0.3, 1.15], [0.35, 1.05], [0.25, 0.95], [0.0, 0.85], [-0.3, 0.75], [-0.5, 0.65],
    [-0.5, 0.55], [-0.35, 0.45], [-0.1, 0.4], [0.2, 0.3], [0.35, 0.25], [0.35, 0.2], [0.2, 0.15], [0.0, 0.1],
    [-0.2, 0.1], [-0.3, 0.05], [-0.3, 0.0], [-0.2, -0.05], [0.0, -0.05], [0.2, -0.05], [0.3, 0.0], [0.3, 0.0],
    [0.2, 0.05], [0.0, 0.05],
  ]
shake: {yaw: 0.07, pitch: 0.09, roll: 0.8, frequency: 12}
jitter: {yaw: 0.22, pitch: 0.16, roll: 1.0, frequency: 13}
bullet: {damage: 32, speed: 850, tracer_every: 3}
sprint: {in_time: 0.35, out_time: 0.36, period: 0.72, height: 0.014}
equip: {in_time: 0.8, out_time: 0.55}
wall: {depth: 0.34, time: 0.18}
