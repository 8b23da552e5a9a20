# Light and fast: quick to aim, steady on the move, with small kicks that wander.
extends: rifle
ads: {in_time: 0.16, out_time: 0.15, hip_offset: [0.1, 0.1, -0.045]}
fire: {rpm: 900}
sway: {half_life: 0.05, yaw: 2.4, pitch: 1.8}
bob: {period: 0.8}
crosshair:
  standing: {radius: 18}
  moving: {radius: 27}
  crouching: {radius: 14}
  jumping: {radius: 55}
  firing: {radius: 23}
  bloom: 1.6
  max_bloom: 22
kickback: {distance: 0.012, recovery: 0.12, build_up: 0.0015, max_offset: 0.01, drain: 0.22}
recoil: {pitch: 0.5, yaw: 0.38, yaw_bias: -0.03, rise: 0.03, hold: 0.005, fall: 0.12, recentre_time: 0.3}
shake: {yaw: 0.04, pitch: 0.04, roll: 0.35, frequency: 19, half_life: 0.04, variants: 5}
jitter: {frequency: 22, yaw: 0.3, pitch: 0.22}
bullet: {damage: 20, speed: 400, range: 400, zeroing: 50}
