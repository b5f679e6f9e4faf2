// Pages change things through the same API that programs use.
const { api = "", pages = "", csrfCookie } = document.body.dataset;

export const pageUrl = (path) => pages + path;
export const apiUrl = (path) => (path.startsWith("/") ? path : api + path);
export const csrfHeader = () => ({
  "X-CSRFToken": document.cookie.match(new RegExp(`${csrfCookie}=([^;]+)`))?.[1] ?? "",
});

export class ApiError extends Error {
  constructor(status, body) {
    const fields = Object.entries(body ?? {}).map(([name, problem]) => `${name}: ${Object.values(problem).flat().join(" ")}`);
    super(body?.detail ?? (fields.join(" ") || (status ? `The server answered ${status}.` : "The server cannot be reached.")));
    this.status = status;
  }
}

export async function call(method, path, body, options = {}) {
  const headers = { "Content-Type": "application/json", ...csrfHeader() };
  const response = await fetch(apiUrl(path), { method, headers, body: body && JSON.stringify(body), ...options }).catch(() => {
    throw new ApiError(0);
  });
  const answer = response.status === 204 ? null : await response.json().catch(() => null);
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}

/** The filters in the page's address, without what only concerns this view. */
export function filters() {
  const query = new URLSearchParams(location.search);
  for (const name of ["step", "cursor", "sort", "limit"]) query.delete(name);
  return query;
}
