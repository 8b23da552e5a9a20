# Shows the swordsman's moves: gunfeel play swordsman.yaml --take swordsman_take.yaml
duration: 10
targets:
  dummy: {position: [0, 2, 0], health: 200}
input:
  # Three hits. The second and third presses come early, and wait in the buffer.
  - {at: 0.0, press: X}
  - {at: 0.05, release: X}
  - {at: 0.3, press: X}
  - {at: 0.35, release: X}
  - {at: 0.75, press: X}
  - {at: 0.8, release: X}
  # A slash, a pause, and the delayed thrust.
  - {at: 2.0, press: X}
  - {at: 2.05, release: X}
  - {at: 2.75, press: X}
  - {at: 2.8, release: X}
  # A fully charged blow.
  - {at: 3.2, press: Y}
  - {at: 4.1, release: Y}
  # A roll out of a slash's wind-up.
  - {at: 6.0, press: X}
  - {at: 6.05, release: X}
  - {at: 6.1, press: A}
  - {at: 6.15, release: A}
  # 236X.
  - {at: 7.5, stick: [0, -1]}
  - {at: 7.55, stick: [0.7, -0.7]}
  - {at: 7.6, stick: [1, 0]}
  - {at: 7.65, press: X}
  - {at: 7.7, release: X, stick: [0, 0]}
