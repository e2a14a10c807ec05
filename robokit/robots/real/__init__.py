"""What every real robot shares. All the thinking is done here, on the computer.

`driver` carries out steps on a driving `base`, which talks through a `link` to a `hub`. A hub only
runs motors for a moment and reports, so each kind of robot in `kinds` needs little code of its own.
"""
