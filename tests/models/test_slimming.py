"""Slimming, where arithmetic says that it must lose nothing."""

import pytest

torch = pytest.importorskip("torch", reason="PyTorch comes with the training extra.")

from sparrowtable.models.training.networks import ClassifierNetwork, FinderNetwork  # noqa: E402
from sparrowtable.models.training.slimming import slim  # noqa: E402


@pytest.mark.parametrize("make", [FinderNetwork, lambda: ClassifierNetwork(5)])
def test_a_network_that_uses_few_of_its_channels_gives_the_same_answers_with_fewer_weights(make):
    torch.manual_seed(0)
    whole, (examples, unseen) = make(), 255 * torch.rand(2, 8, 3, 128, 128)
    with torch.no_grad():
        for layer in whole.modules():
            if isinstance(layer, torch.nn.Conv2d) and layer.kernel_size != (1, 1):
                # Five channels, each of three columns, fit the narrowest waist.
                layer.weight[5:] = 0
            elif isinstance(layer, torch.nn.BatchNorm2d):
                layer.momentum = 1
                layer.bias.uniform_()
        whole(examples)
        slimmed = slim(whole.eval(), [examples])
        torch.testing.assert_close(slimmed(unseen), whole(unseen), rtol=0, atol=1e-3)
    assert 2 * weights_of(slimmed) < weights_of(whole)


def weights_of(network):
    return sum(weight.numel() for weight in network.parameters())
