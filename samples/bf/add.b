Adds two input bytes; the sum wraps around unless the range option forbids that

,>,
[-<+>]
<.
