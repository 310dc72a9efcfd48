"""The devices on which torch's side of the code is tested: a GPU too, where there is one."""

from imispace.devices import choose_device

TORCH_DEVICES = sorted({"cpu", choose_device("auto")})
