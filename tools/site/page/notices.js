// A line at the foot of the page that says what was done with the reader's files. It stays until it is closed.

export function tell(text) {
  document.getElementById("course-notice")?.remove();
  const notice = Object.assign(document.createElement("div"), { id: "course-notice", role: "alert" });
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  close.onclick = () => notice.remove();
  notice.append(text, close);
  document.body.append(notice);
}
