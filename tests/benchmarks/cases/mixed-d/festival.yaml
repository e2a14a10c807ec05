format: 1
title: Music festival

walls:
  - points: [[-170, -130], [170, -130], [170, 175], [-170, 175], [-170, -130]]

patches:
  - {name: main stage, colour: red, at: [0, 125], size: [84, 48]}
  - {name: campsite, colour: green, at: [-115, -80], size: [60, 52], also: [camp]}
  - {name: burger van, colour: yellow, at: [115, -75], size: [56, 46], also: [food truck]}
  - {name: dance tent, colour: blue, at: [-114, 112], size: 56, round: yes}
  - {name: toilets, colour: blue, at: [115, 115], size: [50, 50], also: [loos, portaloos]}
  - {name: mud pit, colour: brown, at: [-112, 0], size: 52, round: yes}
  - {name: car park, colour: black, at: [0, -85], size: [64, 42]}

blocks:
  - {name: guitar, colour: red, at: [40, 35], size: 6}
  - {name: speaker, colour: black, at: [-55, 70], size: 6, also: [amp]}
  - {colour: yellow, at: [115, 22], size: 8}
  - {colour: yellow, at: [-55, -52], size: 4}
  - {name: welly, colour: green, at: [-112, 0], size: 5, also: [boot]}
  - {name: drum, colour: white, at: [27, 128], size: 6}
