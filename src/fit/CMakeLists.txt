find_package(PkgConfig REQUIRED)
pkg_check_modules(nlopt REQUIRED IMPORTED_TARGET nlopt>=2.7)
find_package(Eigen3 REQUIRED NO_MODULE)

add_library(volery_fit STATIC)
volery_configure(volery_fit)
volery_add_folder(volery_fit . EXCEPT response.cpp)
# Eigen is slow to compile, and only this file uses it.
volery_add_unit(volery_fit src/fit_response response.cpp)
target_link_libraries(volery_fit PUBLIC volery_maps volery_study
  PRIVATE PkgConfig::nlopt Eigen3::Eigen)
