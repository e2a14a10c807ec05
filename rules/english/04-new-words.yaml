# The word that a post teaches is set aside before anything else can be read into it.

# These words have too much to do already.
- define: taken
  as: (<negation> | <direction> | <number> | <length> | <the> | <it> | so | <place>)

- define: new
  as: <not (<taken> (<mark> | <means> | <verb> | <end>))> <new_words>

- define: new_words
  as: >
    \" (<not (\")> <any as words>){1,5} \"
    | (<not mark> <any as words>){1,3} <before (\, | \: | \= | <means> | is)>
    | <not mark> <any as words>
    (<not (<mark> | <verb> <not when> | <direction> | <noise> | <then> | <you> | <asking> | <settle>
    | <when> | <number> | <light> | <pen> | <wait> | <stop>)> <any as words>){0,2}

- name: when I say
  when: >
    (<new_word> <pause>)? <teaching> (the word)? <new>
    | by <new> i mean | <opening> (let | make | <before unknown>) <new> mean
    | <opening> (<new_word> <pause>)? <new> (<means> | \=)
    | <new_word> <pause> <new> <pause> (it | that | which) <means>
    | <not (<any> this <zone>)> <new_word> <pause> (a | an)? <new>
    (as | (that | which) will? | \: | \- | \, | is | \=)
  make: Lesson = words

- name: call that
  when: <opening> <not (<any> this <zone>)> <naming> <new>
  make: Label = words
