format: 1
title: High Street

walls:
  - points: [[-170, -130], [150, -130], [150, 140], [-170, 140], [-170, -130]]
  - points: [[150, 50], [88, 50]]

patches:
  - {name: cinema, colour: red, at: [-120, 95], size: [56, 48]}
  - {name: chip shop, colour: yellow, at: [0, 100], size: [52, 44]}
  - {name: skate park, colour: green, at: [105, -85], size: [56, 50]}
  - {name: bus stop, colour: blue, at: [0, -90], size: 46, round: yes}
  - {name: gym, colour: brown, at: [-125, 0], size: [50, 46]}
  - {name: arcade, colour: blue, at: [108, 97], size: [50, 46]}

blocks:
  - {name: pizza, colour: yellow, at: [50, 28]}
  - {colour: red, at: [-50, -45], size: 4}
  - {colour: red, at: [103, -22], size: 7}
  - {name: phone, colour: black, at: [-55, 50]}
  - {name: hoodie, colour: white, at: [-120, 95], size: 6}
