format: 1
title: School

walls:
  - points: [[-200, -130], [180, -130], [180, 190], [-200, 190], [-200, -130]]
  - points: [[65, 190], [65, 130]]

patches:
  - {name: library, colour: blue, at: [-140, 135], size: [70, 60]}
  - {name: canteen, colour: yellow, at: [0, 120], size: [64, 50]}
  - {name: sports hall, colour: green, at: [128, 140], size: 60}
  - {name: art room, colour: red, at: [-140, 0], size: [56, 50]}
  - {name: car park, colour: black, at: [125, -80], size: [70, 50]}
  - {name: bike shed, colour: brown, at: [-140, -85], size: [60, 44]}
  - {name: fountain, colour: blue, at: [0, -85], size: 46, round: yes}

blocks:
  - {name: football, colour: white, at: [128, 140], size: 5}
  - {name: laptop, colour: black, at: [60, -50], size: 6}
  - {colour: green, at: [115, 45], size: 7}
  - {colour: green, at: [-75, 75], size: 4}
  - {name: pencil case, colour: red, at: [-140, 0], size: 5}
  - {name: trophy, colour: yellow, at: [-72, -65], size: 6}
