from firefight.app.cli import main

main()
