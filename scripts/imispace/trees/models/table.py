"""The models by name. A new one needs its file, a line here, and its name and defaults in the settings."""

from imispace.trees.models.adamc import AdaMC
from imispace.trees.models.cell import Cell
from imispace.trees.models.mixture import Mixture
from imispace.trees.models.mv_rnn import MvRnn
from imispace.trees.models.rnn import Rnn
from imispace.trees.models.rntn import Rntn
from imispace.trees.models.tree_lstm import TreeLstm

CELLS: dict[str, type[Cell]] = {
    "rnn": Rnn,
    "mv-rnn": MvRnn,
    "rntn": Rntn,
    "adamc": AdaMC,
    "mixture": Mixture,
    "tree-lstm": TreeLstm,
}
