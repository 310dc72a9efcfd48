"""The binary constituency Tree-LSTM of Tai, Socher and Manning. A state is the output h, then the memory c."""

from imispace.trees.arrays import Array
from imispace.trees.layers import Linear
from imispace.trees.models.cell import Architecture, Cell, Step


class TreeLstm(Cell):
    def build(self, architecture: Architecture) -> None:
        d = self.dimensions
        self.state_width = 2 * d
        self.leaf_memory, self.leaf_gate = Linear(d, d), Linear(d, d)
        self.update = Linear(2 * d, d)
        self.gates = Linear(2 * d, 4 * d)  # input, forget left, forget right, output

    def leaves(self, words: Array) -> Step:
        d = self.dimensions
        memory, output = self.leaf_memory(words), self.arrays.sigmoid(self.leaf_gate(words))
        squashed = self.xp.tanh(memory)
        hidden = output * squashed

        def back(d_states: Array) -> Array:
            d_hidden = d_states[..., :d]
            d_memory = d_states[..., d:] + d_hidden * (output - hidden * squashed)
            d_gate = d_hidden * hidden * (1 - output)
            return self.leaf_memory.back(words, d_memory) + self.leaf_gate.back(words, d_gate)

        return self.xp.concat([hidden, memory], axis=-1), back

    def compose(self, pair: Array) -> Step:
        xp, d = self.xp, self.dimensions
        left_hidden, left_memory, right_hidden, right_memory = self._quarters(pair)
        hiddens = xp.concat([left_hidden, right_hidden], axis=-1)
        update, gates = xp.tanh(self.update(hiddens)), self.arrays.sigmoid(self.gates(hiddens))
        admit, keep_left, keep_right, output = self._quarters(gates)
        memory = admit * update + keep_left * left_memory + keep_right * right_memory
        squashed = xp.tanh(memory)
        hidden = output * squashed

        def back(d_parent: Array) -> Array:
            d_hidden = d_parent[..., :d]
            d_memory = d_parent[..., d:] + d_hidden * (output - hidden * squashed)
            d_gates = [
                d_memory * update,
                d_memory * left_memory,
                d_memory * right_memory,
                d_hidden * squashed,
            ]
            d_hiddens = self.gates.back(hiddens, xp.concat(d_gates, axis=-1) * (gates - gates * gates))
            d_hiddens += self.update.back(hiddens, d_memory * admit * (1 - update * update))
            d_pair = [d_hiddens[..., :d], d_memory * keep_left, d_hiddens[..., d:], d_memory * keep_right]
            return xp.concat(d_pair, axis=-1)

        return xp.concat([hidden, memory], axis=-1), back

    def _quarters(self, array: Array) -> tuple[Array, Array, Array, Array]:
        d = self.dimensions
        return array[..., :d], array[..., d : 2 * d], array[..., 2 * d : 3 * d], array[..., 3 * d :]
