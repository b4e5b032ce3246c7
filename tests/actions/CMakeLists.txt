breakroom_test(actions app DATABASE)
add_dependencies(test_actions breakroom-media)
