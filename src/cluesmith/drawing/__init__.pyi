from . import markup as markup, svg as svg
from .picture import Drawing as Drawing
from .shapes import Arrow as Arrow, Cross as Cross, Dots as Dots, EdgeLine as EdgeLine
from .shapes import Entrance as Entrance, Entry as Entry, Footnote as Footnote
from .shapes import Highlight as Highlight, Hole as Hole, Label as Label, Margin as Margin
from .shapes import Pencil as Pencil, Ring as Ring, Shade as Shade, Shape as Shape, Shown as Shown
from .shapes import Sign as Sign, Star as Star, Strike as Strike, Thread as Thread, Wall as Wall
from .shapes import digits as digits, walls_between as walls_between
