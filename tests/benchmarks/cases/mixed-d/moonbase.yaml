format: 1
title: Moon base

walls:
  - points: [[-180, -145], [180, -145], [180, 155], [-180, 155], [-180, -145]]
  - points: [[64, 155], [64, 115]]

patches:
  - {name: launch pad, colour: red, at: [0, -95], size: 54, round: yes}
  - {name: crater, colour: brown, at: [-120, 95], size: 58, round: yes}
  - {name: greenhouse, colour: green, at: [0, 105], size: [60, 44]}
  - {name: science lab, colour: blue, at: [125, 95], size: [54, 54], also: [lab, laboratory]}
  - {name: airlock, colour: blue, at: [-125, 0], size: [50, 50]}
  - {name: solar farm, colour: yellow, at: [125, -85], size: [62, 50], also: [solar panels]}

blocks:
  - {name: battery, colour: yellow, at: [45, 28], size: 5}
  - {name: moon rock, colour: black, at: [-120, 95], size: 6, also: [meteorite]}
  - {colour: red, at: [-70, -62], size: 8}
  - {colour: red, at: [120, 22], size: 4}
  - {name: alien, colour: green, at: [-56, 58], size: 6}
