from expertsh.cli.main import main

main()
