# Which way, how fast and how far. A Side or a Way already holds a step, such as left().

- define: sight
  as: >
    (<reaching> | <filler> | \=)*
    (<wall> <ahead>? | <bump> | <line>
    | <colour> (<line> | <zone> | <shape> | under <you> | underneath)?)

- name: a side
  when: <pad> (<towards> <pad>)* <not after (other)> (<left> | <right> | <clockwise>) <not screen>
  make: Side = left() if left or clockwise == "left" else right()
  examples:
    turn uh to the left: left()
    turn aclockwise: left()

- name: a way
  when: <pad> in? (<forward> | <backward>)
  make: Way = forward() if forward else backward()
  examples:
    go 20 cm in reverse: backward(cm=20)

- name: a heading
  when: >
    <pad> (<towards> | due)*
    (<compass> (side | edge | corner)? (<screen> | <not the> | <before bit>)
    | (<left> | <right>) (edge | wall)? <screen>)
  make: Heading = compass or (270 if left else 90)
  examples:
    face the left side of the screen: face(towards=270)

- name: a shape to draw
  when: <figure>
  make: >
    Drawing = square() if figure == "square" else circle() if figure == "circle"
    else draw_figure(figure)

- name: a speed
  when: <very>* (<slow> | <fast>)
  make: Speed = "slow" if slow else "fast"
  examples:
    reverse really slowly: backward(speed="slow")

- name: a goal
  when: (<until> | to | into) <sight> <not (<block> | <one>)>
  if: colour not in ("amber", "orange", "purple", "pink", "grey")
  make: Goal = colour or ("wall" if wall else "bump" if bump else "black")
  examples:
    forward until you see red: forward(until="red")
    reverse to the line: backward(until="black")
    reverse until you bump into something: backward(until="bump")
