# Tricks, shapes, letters and tunes. Most call a procedure of procedures.py.

- name: a trick
  when: >
    <do>? ((<the> | another) <describing>*)?
    <not (<mark> | u turn <not closing> | <face> <to>? <not other_way> (<Thing> | <Heading>))>
    <trick>
    <not (<after turn> <Side> | <after go> <Way> | <Duration> | <Angle>)>
  do: beep().but(do=trick)
  examples:
    beep: beep()
    do a little happy dance: dance()
    chuck a uey: turn_around()
    nice spin: nothing

- name: several tricks
  when: (<do> | <opening>) (<number> | a <multiple>) <describing>* <trick>
  if: number not in (180, 360, 720)
  do: beep().but(do=trick) * (number or multiple)
  examples:
    give us three beeps: beep() * 3

- name: spin for a time
  when: <trick> <Speed>? (<Duration> | <forever>)
  if: trick == "spin"
  do: right(degrees=120 * (Duration or 60))
  examples:
    spin for 5 seconds: right(degrees=600)

- name: a half or a whole turn
  when: >
    (<do> <the>? <describing>* | <opening> <the>? <describing>+
    | (<turn> | <trick>) <pad> around? a?) (<Angle> | <Plain>)
    (<turn> | around)? <not Side>
  if: (Angle or Plain) in (180, 360, 720) and (trick or "spin") in ("spin", "turn_around")
  do: turn_around() if (Angle or Plain) == 180 else spin() * ((Angle or Plain) / 360)
  examples:
    do a 360: spin()
    turn around 180 degrees: turn_around()

- name: turn round, or spin, by one side
  when: <trick> (<before to> <Side> | \,? <clockwise>) <not (<Angle> | <Plain>)>
  if: trick == "turn_around" or trick == "spin" and clockwise
  do: >
    spin() if trick == "spin" and clockwise == "right"
    else (Side or left().but(do=clockwise)).but(degrees=360 if trick == "spin" else 180)
  examples:
    turn around to the left: left(degrees=180)

- name: a shape
  when: >
    (<draw> <not (<after in> the <colour>)> | <do> <not (the)>) (<the> | <number>)?
    (<scale as cm> | <describing>)* <Distance>? <colour>?
    <Drawing> (\,? <sides>* <Distance as side> <not Way> <sides>*)? (in <colour as ink>)?
  do: >
    (pen_colour(colour or ink) if colour or ink else nothing)
    + Drawing.but(cm=side or Distance or cm) * number
  examples:
    draw a square with 25cm sides: square(cm=25)
    draw a big red star: pen_colour("red") + draw_figure("star", cm=50)
    drive in a circle: circle()
    go in the green house: nothing

- name: letters
  when: >
    <write> \"? <not (my | your)> (<not (<then> | <mark>)> <any as text>){1,2} \"? <closing>
    | draw <number> <closing>
  do: write_letters(text or number)
  examples:
    write HI: write_letters("HI")

- name: a tune
  when: <play> <tune> | sing <closing>
  do: sing(tune)
  examples:
    sing happy birthday: sing("birthday")

- name: counting
  when: count up? to <number>
  do: count_to(number)
  examples:
    count to 10: count_to(10)

- name: follow the line
  when: >
    (<go> and?)? <follow> along? (<the> | <it>)? <colour>? <line>
    (to the end | and follow it | <Duration>)?
  do: follow_line(seconds=Duration)
  examples:
    follow the line: follow_line()
