# Raise the gun, fire a burst, turn, and fire again round a corner.
format: 1
duration: 5
input:
  - {at: 0.3, aim: true}
  - {at: 1.0, fire: true}
  - {at: 1.7, fire: false}
  - {at: 2.1, look: [25, 0]}
  - {at: 2.5, look: [0, 0], peek: 1}
  - {at: 3.0, fire: true}
  - {at: 3.3, fire: false}
  - {at: 3.8, peek: 0}
  - {at: 4.3, aim: false}
