from . import child as child, compiler as compiler, walkthrough as walkthrough
