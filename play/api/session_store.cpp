#include "play/api/session_store.hpp"

#include <utility>

#include <connectk/error.hpp>

namespace connectk::play {

SessionStore::SessionStore(const std::filesystem::path& folder, std::uint64_t seed, OnNote on_note)
    : file_(folder, std::move(on_note)), state_(file_.read(seed)) {}

State SessionStore::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

State SessionStore::change(std::int64_t revision, AfterReply after_reply,
                           const std::function<void(State&)>& edit) {
  const std::scoped_lock lock(mutex_);
  const bool excused =
      after_reply == AfterReply::valid && last_by_computer_ && revision == state_.revision - 1;
  if (revision != state_.revision && !excused) throw Stale();
  State next = state_;
  edit(next);
  return commit(std::move(next), false);
}

State SessionStore::move_computer(std::int64_t revision) {
  // A second tab waits here, and then finds that the move was made.
  const std::scoped_lock only_thinker(thinking_);
  std::unique_lock lock(mutex_);
  if (revision != state_.revision) throw Stale();
  const Session* playing = state_.playing();
  if (playing == nullptr || !playing->computer_to_move()) {
    throw Error("it is not the computer's turn");
  }
  Session session = *playing;
  const std::stop_token stop = reply_.token();
  lock.unlock();

  session.play(
      computer_move(*session.to_move().level, session.game(), session.move_seed(), stop).column);

  lock.lock();
  if (revision != state_.revision) throw Stale();
  if (stop.stop_requested()) throw Stopping();
  return commit({revision, std::move(session)}, true);
}

State SessionStore::commit(State next, bool by_computer) {
  ++next.revision;
  state_ = std::move(next);
  last_by_computer_ = by_computer;
  reply_.renew();
  file_.write(state_);
  return state_;
}

}  // namespace connectk::play
