format: 1
title: Manor

walls:
  - points: [[-150, -140], [170, -140], [170, 150], [-150, 150], [-150, -140]]
  - points: [[60, -140], [60, -85]]

patches:
  - {name: tea room, colour: yellow, at: [-105, 105], size: [54, 48]}
  - {name: fountain, colour: blue, at: [0, 100], size: 48, round: yes}
  - {name: gift shop, colour: red, at: [120, 0], size: [52, 46]}
  - {name: rose garden, colour: green, at: [-105, -95], size: [56, 50]}
  - {name: library, colour: brown, at: [117, -95], size: [56, 50]}

blocks:
  - {name: teapot, colour: white, at: [55, 55]}
  - {colour: yellow, at: [-55, -35], size: 7}
  - {colour: yellow, at: [120, 100], size: 4}
  - {name: book, colour: red, at: [117, -95], size: 6}
  - {name: umbrella, colour: black, at: [-65, 45]}
