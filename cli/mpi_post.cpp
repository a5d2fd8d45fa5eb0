// No call's result is checked: by default MPI ends the whole job on an error.
#include "mpi_post.hpp"

#include <thread>
#include <utility>

namespace volery::core {

Post::Post() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbors_);
  MPI_Comm_free(&machine);
}

Post::~Post() {
  for (Sending& sending : sendings_) MPI_Wait(&sending.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

void Post::send(Letter letter) {
  Sending& sending = sendings_.emplace_back(Sending{std::move(letter.bytes)});
  MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_BYTE, letter.rank,
            static_cast<int>(letter.topic), MPI_COMM_WORLD, &sending.request);
}

std::optional<Letter> Post::look() {
  sendings_.remove_if([](Sending& sending) {
    int done = 0;
    MPI_Test(&sending.request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  });
  int found = 0;
  MPI_Status status{};
  // Open MPI fetches what has come only after a probe has missed.
  for (int probe = 0; probe < 2 && found == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
  }
  if (found == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Letter letter{status.MPI_SOURCE, static_cast<Topic>(status.MPI_TAG),
                std::string(static_cast<std::size_t>(size), '\0')};
  MPI_Recv(letter.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return letter;
}

Letter Post::wait() {
  while (true) {
    if (std::optional<Letter> letter = look()) return std::move(*letter);
    std::this_thread::sleep_for(kBetweenLooks);
  }
}

}  // namespace volery::core
