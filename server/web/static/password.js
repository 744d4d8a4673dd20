// A wrong password is tried in place. As a page of its own, Back to it would ask to send it again.

import "./theme.js";

const form = document.querySelector("form");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  const response = await fetch(form.action, { method: "POST", body }).catch(() => undefined);
  if (!response) return form.submit();
  if (response.ok) return location.replace(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const refusal = page.getElementById("refusal") ?? page.body;
  document.getElementById("refusal").textContent = refusal.textContent;
  form.elements.password.select();
});
