add_library(market STATIC EXCLUDE_FROM_ALL book.cc exchange.cc feed.cc feed_handler.cc pipelines.cc)
target_include_directories(market PUBLIC .)
target_compile_options(market PRIVATE -O2)
target_link_libraries(market PUBLIC confute::headers)
set_target_properties(market PROPERTIES UNITY_BUILD ${CONFUTE_UNITY_BUILD})

confute_add_fuzzer(exchange_feed SOURCES properties.cc LIBRARIES market)
set_target_properties(exchange_feed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)
