"""The hooks that a plugin may implement, each as a function of the same name under `@hookimpl`."""

import pluggy

from hackenbush.plugins.strategy import Strategy

hookspec = pluggy.HookspecMarker("hackenbush")
hookimpl = pluggy.HookimplMarker("hackenbush")


@hookspec
def hackenbush_strategies() -> list[type[Strategy]]:
    """Return the strategies that the plugin offers, as classes and not as instances.

    It is called once in each process that imports the plugin. For example:

        @hookimpl
        def hackenbush_strategies():
            return [Halver]
    """
    raise NotImplementedError
