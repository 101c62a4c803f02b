from dtree.cli.main import main

main()
