"""The six models node by node, straight from their equations, with torch's autograd in double precision."""

import torch


class Reference:
    """One replica. `weights` holds its stored blocks: a layer's weight transposed, then any bias as a last row."""

    def __init__(self, architecture, weights, replica):
        self.model, self.d, self.k = architecture.model, architecture.dimensions, architecture.components
        self.sigma = architecture.sigma
        self.p = {
            name: torch.tensor(block[replica], dtype=torch.float64, requires_grad=True)
            for name, block in weights.items()
        }

    def affine(self, name, x):
        return self.p[name][:-1].T @ x + self.p[name][-1]

    def shares(self, x):
        return torch.softmax(self.p["chooser"].T @ x, 0)

    def latent_matrices(self):
        return [block.T for block in self.p["matrices"].split(self.d)]

    def leaf(self, row):
        if self.model == "mv-rnn":
            vector, diagonal, u, v = row.reshape(-1, self.d).split([1, 1, 3, 3])
            return vector[0], torch.eye(self.d) + torch.diag(diagonal[0]) + v.T @ u
        if self.model == "tree-lstm":
            memory = self.affine("leaf_memory", row)
            return torch.sigmoid(self.affine("leaf_gate", row)) * torch.tanh(memory), memory
        return row, None

    def rnn(self, left, right):
        return torch.tanh(self.affine("join", torch.cat([left[0], right[0]]))), None

    def mv_rnn(self, left, right):
        vector = torch.tanh(self.affine("join", torch.cat([right[1] @ left[0], left[1] @ right[0]])))
        return vector, self.p["join_matrices"].T @ torch.cat([left[1], right[1]])

    def rntn(self, left, right):
        x = torch.cat([left[0], right[0]])
        form = torch.stack([x @ block @ x for block in self.p["tensor"].split(2 * self.d, dim=1)])
        return torch.tanh(form + self.affine("join", x)), None

    def adamc(self, left, right):
        x = torch.cat([left[0], right[0]])
        functions = self.affine("functions", x).split(self.d)
        return torch.tanh(sum(p * f for p, f in zip(self.shares(x), functions, strict=True))), None

    def mixture(self, left, right):
        def matrix(x):
            return sum(p * m for p, m in zip(self.shares(x), self.latent_matrices(), strict=True))

        acted = torch.cat([matrix(right[0]) @ left[0], matrix(left[0]) @ right[0]])
        return torch.tanh(self.affine("join", acted)), None

    def tree_lstm(self, left, right):
        x = torch.cat([left[0], right[0]])
        admit, keep_left, keep_right, output = torch.sigmoid(self.affine("gates", x)).split(self.d)
        memory = admit * torch.tanh(self.affine("update", x)) + keep_left * left[1] + keep_right * right[1]
        return output * torch.tanh(memory), memory

    def vectors(self, tree, rows):
        """Each node's vector, from each word's row."""
        compose, rows, states = getattr(self, self.model.replace("-", "_")), iter(rows), []
        for left, right in zip(tree.left, tree.right, strict=True):
            states.append(self.leaf(next(rows)) if left < 0 else compose(states[left], states[right]))
        return [state[0] for state in states]

    def log_probabilities(self, vector):
        return torch.log_softmax(self.affine("classifier", vector), 0)

    def penalty(self, vectors):
        """Equation 6, with the Gaussians unnormalised."""
        if self.model != "mixture":
            return 0
        distances = torch.stack([((m - torch.eye(self.d)) ** 2).sum() for m in self.latent_matrices()])
        densities = torch.exp(-distances / (2 * self.sigma**2))
        return -sum(torch.log(self.shares(x) @ densities) for x in vectors) / len(vectors)
