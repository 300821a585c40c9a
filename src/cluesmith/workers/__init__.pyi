from . import cluster as cluster, pools as pools
from .ordered import all_cores as all_cores, in_order as in_order
