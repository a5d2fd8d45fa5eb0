# Writes each block of code in a page to the file that follows its language: ```cpp flock.cpp
# Also a script: cmake -DPAGE=docs/embedding.md -DFOLDER=out -P extract_code.cmake
cmake_policy(VERSION 3.21)
file(READ ${PAGE} rest)
if(rest MATCHES "\n```(c|cpp|cmake|python)\n")
  message(FATAL_ERROR "${PAGE} has a block of code without a file name, so no test would run it")
endif()
set(extracted "")
while(rest MATCHES "\n```[a-z]+ ([^\n]+)\n([^`]*)```(.*)")
  set(code "${CMAKE_MATCH_2}")
  set(rest "${CMAKE_MATCH_3}")
  list(APPEND extracted ${FOLDER}/${CMAKE_MATCH_1})
  file(CONFIGURE OUTPUT ${FOLDER}/${CMAKE_MATCH_1} CONTENT "@code@" @ONLY)
endwhile()
