subdir('paint')
