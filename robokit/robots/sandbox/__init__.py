"""Run students' procedures safely.

`process` runs the `program` that is made of their file, and answers its calls on `robot`. `values`
converts what goes in and out, and `errors` says what went wrong.
"""
