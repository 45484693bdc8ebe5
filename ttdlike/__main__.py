from ttdlike.cli.main import main

raise SystemExit(main())
