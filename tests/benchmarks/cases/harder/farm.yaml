format: 1
title: Farm

walls:
  - points: [[-160, -120], [160, -120], [160, 160], [-160, 160], [-160, -120]]
  - points: [[-60, 160], [-60, 100]]

patches:
  - {name: barn, colour: red, at: [0, 115], size: [50, 44]}
  - {name: duck pond, colour: blue, at: [-115, -75], size: 50, round: yes}
  - {name: haystack, colour: yellow, at: [115, 0], size: [50, 44]}
  - {name: orchard, colour: green, at: [-112, 115], size: [54, 50]}
  - {name: pigsty, colour: brown, at: [110, -80], size: [54, 44]}

blocks:
  - {name: sheep, colour: white, at: [-55, 35]}
  - {colour: blue, at: [55, 55], size: 7}
  - {colour: blue, at: [-115, 5], size: 4}
  - {name: egg, colour: yellow, at: [45, -50]}
  - {name: tractor, colour: red, at: [-112, 115], size: 6}
