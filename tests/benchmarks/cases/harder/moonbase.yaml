format: 1
title: Moon Base

walls:
  - points: [[-160, -130], [160, -130], [160, 150], [-160, 150], [-160, -130]]
  - points: [[-160, 52], [-98, 52]]

patches:
  - {name: launch pad, colour: red, at: [0, 105], size: 48, round: yes}
  - {name: crater, colour: brown, at: [110, -85], size: 54, round: yes}
  - {name: lab, colour: blue, at: [-115, 0], size: [50, 46]}
  - {name: greenhouse, colour: green, at: [110, 100], size: [54, 48]}
  - {name: airlock, colour: yellow, at: [0, -90], size: [50, 42]}

blocks:
  - {name: battery, colour: yellow, at: [58, 35]}
  - {colour: white, at: [-52, -45], size: 7}
  - {colour: white, at: [-110, 102], size: 4}
  - {name: alien, colour: green, at: [110, -85]}
  - {name: antenna, colour: black, at: [-48, 62], size: 6}
