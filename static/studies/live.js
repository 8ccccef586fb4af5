// The dashboard refreshes itself, but not while it is out of view or under the keyboard's focus.
document.addEventListener("htmx:beforeRequest", (event) => {
  const { id } = event.target;
  if (id === "live" && (document.hidden || event.target.querySelector(":focus-visible"))) event.preventDefault();
});
