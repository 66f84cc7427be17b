from xptui.cli import main

main()
