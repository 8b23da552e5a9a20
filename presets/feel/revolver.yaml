# A heavy six-shooter: a slow trigger, and a flip that throws the muzzle high.
extends: service_pistol
ammo: {magazine: 6, reserve: 30, chamber: false, reload_time: 2.8}
fire: {rpm: 170, buffer: 0.18}
ads: {iron_zoom: 1.15}
sway: {half_life: 0.065}
landing: {depth: 0.017, pitch: 3}
crosshair:
  standing: {angle: 0.9}
  moving: {angle: 1.9}
  firing: {angle: 2.0}
  bloom_angle: 0.9
  max_bloom_angle: 2.2
kickback:
  distance: 0.034
  tilt: 13
  first_curve: [[0, 0], [0.12, 1], [0.8, 0.1], [1, 0.05]]
  repeat_curve: [[0, 0.05], [0.12, 1], [0.8, 0.1], [1, 0.05]]
recoil:
  keep: 0.25
  rise: 0.05
  hold: 0.02
  fall: 0.26
  recentre_time: 0.3
  cool_time: 0.6
  loop_from: 5
  scatter_yaw: {size: 0.2, growth: 0.06}
  scatter_pitch: {size: 0.12, growth: 0.03}
  pattern: [[0.2, 3.8], [0.5, 3.6], [-0.3, 3.2], [-0.5, 2.8], [0.4, 2.4], [-0.4, 2.4]]
shake: {yaw: 0.1, pitch: 0.15, roll: 1.0, frequency: 12, half_life: 0.06}
jitter: {frequency: 9}
bullet: {damage: 60, speed: 440}
sprint: {in_time: 0.2, out_time: 0.15}
equip: {in_time: 0.38, out_time: 0.26}
wall: {depth: 0.18}
