breakroom_test(actions actions DATABASE)
add_dependencies(test_actions breakroom-media)
