"""The anime system's part in the command line."""

from xptui.cli_common.registry import AwardOption, SystemCli

CLI = SystemCli(award=AwardOption("--exp", "Anime exp. With --deed, the middle of its range by default."))
