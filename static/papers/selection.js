// Unticking any paper ends a selection of every page.

document.addEventListener("change", ({ target }) => {
  const allPages = document.getElementById("all-pages");
  if (allPages && target.matches("[name=papers], #check-all") && !target.checked) allPages.checked = false;
});
