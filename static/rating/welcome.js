// Until the first reply signs a guest in, a second click would join them as another person.
document.getElementById("start")?.addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
