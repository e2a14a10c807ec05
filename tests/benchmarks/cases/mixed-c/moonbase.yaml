format: 1
title: Moon Base

walls:
  - points: [[-180, -150], [200, -150], [200, 170], [-180, 170], [-180, -150]]
  - points: [[-180, 45], [-125, 45]]

patches:
  - {name: launch pad, colour: yellow, at: [0, 115], size: 52, round: yes}
  - {name: crater, colour: black, at: [-125, -95], size: 60, round: yes}
  - {name: greenhouse, colour: green, at: [-130, 115], size: [60, 56]}
  - {name: science lab, colour: blue, at: [145, 115], size: [64, 54]}
  - {name: airlock, colour: red, at: [145, 0], size: [52, 46]}
  - {name: charging station, colour: blue, at: [0, -100], size: [56, 44]}

blocks:
  - {name: battery, colour: yellow, at: [55, 55], size: 5}
  - {name: moon rock, colour: brown, at: [-125, -95], size: 6}
  - {colour: red, at: [-70, 70], size: 7}
  - {colour: red, at: [110, -85], size: 4}
  - {name: alien, colour: green, at: [145, 115], size: 5}
  - {colour: white, at: [-110, -20], size: 5}
