from firefight.app.main import run

run()
