# A hard climb with a random side, which stays until the player pulls it down.
extends: rifle
fire: {rpm: 700}
recoil:
  mode: pull_down
  pitch: 1.1
  pitch_variation: 0.12
  yaw: 0.6
  yaw_bias: 0.04
  keep: 0.55
  recentre: false
shake: {roll: 0.75}
jitter: {yaw: 0.32, pitch: 0.26}
bullet: {kind: projectile, drag: 0.001}
